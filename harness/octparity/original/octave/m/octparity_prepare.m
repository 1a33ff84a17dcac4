function octparity_prepare()
  % Make a new session safe, and put our folders on its path. The host starts it in this one.
  crash_dumps_octave_core(false);
  sighup_dumps_octave_core(false);
  sigterm_dumps_octave_core(false);
  max_recursion_depth(256);  % oct2py raises it, and endless recursion then crashes Octave
  warning('off', 'Octave:shadowed-function');
  set(0, 'defaultfigurevisible', 'off');
  folders = ostrsplit(path(), pathsep());
  % Its input() and pause() wait for Python.
  rmpath(folders{~cellfun('isempty', regexp(folders, 'octave_kernel$', 'once'))});

  home = pwd();
  octparity_memory('home', home);
  octparity_memory('octaves', folders(2:end));
  octparity_memory('library', library_handles());
  octparity_memory('place', []);        % see octparity_place
  octparity_memory('version', '');      % of the user's files, when functions were last cleared
  octparity_memory('streams', []);      % that hold oct2py's terminal open
  octparity_memory('stopped', []);      % see octparity_stop
  octparity_memory('entered', {});      % folders that cases added to the path or went into
  octparity_memory('loaded', {});       % see octparity_loaded
  octparity_memory('environment', cell(2, 0));  % each variable that a case set, above its old value
  octparity_memory('packages', 0);      % their folders, once they are needed

  ours = {home, [home filesep() 'shims']};
  for name = readdir(home)'
    if isfile([home '/' name{1} '/octparity_' name{1} '.m'])
      ours{end + 1} = [home filesep() name{1}];  % a channel
    end
  end
  if isfolder([home '/compat'])
    addpath([home filesep() 'compat'], '-end');
  end
  addpath(ours{:});
  octparity_memory('ours', ours);
  octparity_memory('base_path', builtin('path'));
  missing_function_hook('octparity_not_found');
end

function handles = library_handles()
  % A handle keeps the function that it finds when it is made, so they are made before the shims
  % are on the path.
  handles = struct();
  shims = [glob('*/*.m'); glob('*/*/*.m')];
  shims(strncmp(shims, 'compat', 6)) = [];
  for name = regexprep(shims, '^.*[/\\]|\.m$', '')'
    if ~strncmp(name{1}, 'octparity_', 10) && ~isempty(file_in_loadpath([name{1} '.m']))
      handles.(name{1}) = str2func(name{1});
    end
  end
end
