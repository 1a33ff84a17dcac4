function octparity_place(job)
  % Get the packages, path and folder ready for a job, unless they still are from the last.
  mlock();
  place = octparity_memory('place');
  if isempty(place) || place.number ~= job.place
    octparity_memory('place', []);
    place = move_to(octparity_read(sprintf('%splace%d', job.scratch, job.place)){1});
    place.number = job.place;
    octparity_memory('place', place);
  elseif strcmp(octparity_memory('version'), job.version)
    return
  else
    forget_files();
  end
  octparity_memory('version', job.version);
end

function forget_files()
  % Octave may keep a parsed file that was since rewritten, or a namesake from elsewhere.
  builtin('clear', '-functions');
  octparity_memory('loaded', {});
end

function place = move_to(place)
  place.home = octparity_memory('home');
  builtin('cd', place.home);
  octparity_restore_path(octparity_memory('base_path'));
  forget_files();
  for name = place.packages
    pkg('load', name{1});
  end
  if ~isempty(place.shims)
    builtin('addpath', place.shims{:});
  end
  octparity_memory('entered', {});
  place.bare_path = builtin('path');
  place.shadows = hides_any(place.folder_names, place.bare_path);
  if hides_any(place.cwd_names, place.bare_path)
    % bridge.py asks again, with a stand-in for the folder.
    error('octparity:hidden', 'a file in the current folder hides one of Octave''s functions');
  end
  place = rmfield(place, {'folder_names', 'cwd_names'});
  place.callable = ostrsplit(place.callable, ' ');
  octparity_memory('place', setfield(place, 'number', -1));  % a PKG_ADD may call our shims
  if ~place.shadows
    octparity_enter(place);
  end
  place.path = builtin('path');
  place.pwd = builtin('pwd');
  evalin('base', 'builtin(''clear'', ''-variables'')');
  [place.summary, place.state] = octparity_state();
end

function result = hides_any(names, bare_path)
  % Whether any of the names, which are joined by spaces, is one of Octave's functions or ours.
  persistent taken for_path
  result = false;
  if isempty(names)
    return
  end
  if ~strcmp(for_path, bare_path)
    compat = [octparity_memory('home') filesep() 'compat'];
    taken = [__builtins__(); __list_functions__()];
    stand_ins = regexprep(builtin('readdir', compat), '\.m$', '');
    taken(lookup(sort(stand_ins), taken, 'b')) = [];
    taken = sort([taken; stand_ins(cellfun(@is_also_octaves, stand_ins))]);
    for_path = bare_path;
  end
  result = any(lookup(taken, ostrsplit(names, ' '), 'b'));
end

function result = is_also_octaves(name)
  result = numel(builtin('file_in_loadpath', [name '.m'], 'all')) ~= 1 ...
           || builtin('exist', name, 'builtin');
end
