function value = octparity_missing(action, detail)
  % The channel for functions and options that a case could not find, even if it went on without.
  persistent found = {} keys = {} option_error = '^$'
  switch action
    case 'note'  % {name, the files on the stack, their lines, the error's message}
      % Each is kept once, so that a loop's harmless ones cannot crowd out another.
      key = builtin('sprintf', '%s%s', detail{1}, builtin('sprintf', ' %d', detail{3}));
      if ~builtin('any', builtin('strcmp', keys, key)) && builtin('numel', keys) < 1000
        keys{end + 1} = key;
        found{end + 1} = detail;
      end
      octparity_touch('missing');
    case {'caught', 'handled'}  % an error, and one that the user's own code is known to have caught
      % A call by name or by handle passes no hook, nor does a parse error.
      name = builtin('regexp', detail.message, ...
        ['^(?:feval: function ''|invalid function handle, unable to find function for @|' ...
         '\w+fun: invalid function NAME: )([\w.]+)|^member ''(\w+)'' in package|' ...
         '^(?:parse|syntax) error[^\n]* file [^\n]*[/\\](\w+)\.m|^(\w+): support for [^\n]* was unavailable'], ...
        'tokens', 'once');
      % Our stand-ins raise MATLAB's own errors.
      is_option = builtin('strcmp', action, 'handled') && ~builtin('strncmp', detail.identifier, 'MATLAB:', 7) ...
                  && builtin('numel', builtin('regexp', detail.message, option_error, 'once'));
      if builtin('numel', name) || is_option
        frames = detail.stack;
        octparity_missing('note', {['', name{:}], {frames.file}, [frames.line], detail.message});
      end
    case 'collect'
      value = {};
      for one = found
        [name, files, lines, message] = one{1}{:};
        at = find(octparity_is_users(files), 1);
        if ~isempty(at)
          value{end + 1} = {name, octparity_users_path(files{at}), lines(at), message};
        end
      end
      found = keys = {};
    case 'start'
      mlock();
      option_error = detail.option_error;
      found = keys = {};
  end
end
