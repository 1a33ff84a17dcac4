function result = octparity_touch(name)
  % Note that the case has done something of a channel's.
  % With no name, say how often it has. With the name [], take the names that are noted.
  persistent touches = 0 names = {}
  result = touches;
  if ~nargin
    return
  elseif ~builtin('ischar', name)
    result = names;
    names = {};
    touches = 0;
    return
  end
  touches++;
  if ~builtin('any', builtin('strcmp', names, name))
    mlock();
    names{end + 1} = name;
  end
end
