function octparity_loaded()
  % Add what Octave has loaded to the memory 'loaded': files, or names where it keeps no file.
  % The original's `clear` calls it too, when any function may be shadowed.
  mlock();
  entries = octparity_entries(octparity_memory('place'));
  entries = [entries{:}];
  names = {entries.name};
  functions = {entries.function_on_path};
  found = names(builtin('cellfun', 'isclass', {entries.class_constructors}, 'struct'));
  for kind = {'private_functions', 'class_methods', 'class_constructors'}
    tables = {entries.(kind{1})};
    for k = builtin('find', builtin('cellfun', 'isclass', tables, 'struct'))
      more = builtin('struct2cell', tables{k})';
      functions = [functions, more];
      names(end + 1:builtin('numel', functions)) = names(k);
    end
  end
  is_code = builtin('cellfun', 'numfields', functions) > 3;
  for one = functions(is_code)
    if builtin('isfield', one{1}, 'user_code')
      found{end + 1} = one{1}.user_code.m_file_name;
    else
      found{end + 1} = one{1}.m_file_name;  % a script
    end
  end
  names = names(~is_code);
  compiled = names(~builtin('strcmp', {[functions{~is_code}].type}, '<unknown type>'));
  octparity_memory('loaded', [octparity_memory('loaded'), found, compiled]);
end

function entries = octparity_entries(place)
  % Those of Octave's table of functions that may be the user's.
  persistent built_in = builtin('sort', builtin('__builtins__'))
  is_as_placed = builtin('isfield', place, 'pwd') && ~place.shadows ...
                 && ~builtin('numel', octparity_memory('entered'));
  if is_as_placed && builtin('numel', place.callable) ...
     && builtin('strcmp', {builtin('path'), builtin('pwd')}, {place.path, place.pwd})
    % Each name takes microseconds, and the whole table 25 ms. With a built-in, there is an entry.
    entries = [{'builtin'}, place.callable];
    for k = 1:numel(entries)
      entries{k} = {__dump_symtab_info__(entries{k})};
    end
    entries = [entries{:}];
    return
  end
  table = builtin('__dump_symtab_info__').function_info;
  entries = builtin('struct2cell', table);
  if is_as_placed
    % Most entries are built-in functions, and none of the user's has such a name.
    entries(builtin('lookup', built_in, builtin('__fieldnames__', table), 'b')) = [];
  end
end
