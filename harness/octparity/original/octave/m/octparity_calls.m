function result = octparity_calls(action, limits)
  % The observer for calls_in. It returns what octparity_keep_call.m has kept.
  if nargin > 1
    octparity_keep_call(0, limits);
    return
  end
  result = octparity_keep_call(0, []);
  result.contexts = cellfun(@described, result.contexts, 'UniformOutput', false);
end

function context = described(context)
  if ~isempty(context)
    folders = ostrsplit(context{2}, pathsep())(2:end);
    context{2} = folders(octparity_is_users(folders));
  end
end
