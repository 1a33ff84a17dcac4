function result = octparity_calls(which, args, asked)
  % For calls_in: keep the arguments of each call, as they are before its first line runs.
  %
  % A function's probes call octparity_calls(its number, arguments, nargout) as it starts, and
  % octparity_calls(its number) as it returns. It is an observer too, with 'start' and 'finish'.
  persistent most room made due stride kept calls facts count open top contexts context place
  if nargout
    result = struct('calls', {calls(1:count)}, 'facts', facts(:, 1:count), 'made', made, ...
                    'raised', ismember(facts(1:2, 1:count)', open(:, 1:top)', 'rows'), ...
                    'contexts', {cellfun(@described, contexts, 'UniformOutput', false)});
    [calls, contexts] = deal({});
    return
  elseif nargin == 1
    % Those above it on the list ended in an error, and stay there.
    if open(1, top) ~= which
      at = builtin('find', open(1, 1:top) == which, 1, 'last');
      open(:, at:top - 1) = open(:, at + 1:top);
    end
    top--;
    return
  elseif builtin('ischar', which)
    mlock();
    [most, room] = deal(args.calls, args.bytes);
    [made, kept] = deal(zeros(1, args.functions));
    [due, stride] = deal(made + 1);
    [count, top, context] = deal(0);
    [calls, contexts, place] = deal(cell(1, 64), {}, '');
    facts = zeros(4, 64);  % each kept call's function, number, context and count of outputs
    open = zeros(2, 0);  % the function and number of each call that has not returned
    return
  end
  number = ++made(which);
  open(:, ++top) = [which; number];
  if number < due(which)
    return
  end
  due(which) += stride(which);

  globals = builtin('who', 'global');
  now = [builtin('pwd'), builtin('path'), globals{:}];
  if ~builtin('strcmp', now, place) ...
     || (builtin('numel', globals) && ~isequaln(globals_named(globals), contexts{context}{3}))
    place = now;
    contexts{++context} = {builtin('pwd'), builtin('path'), globals_named(globals)};
    room -= builtin('sizeof', contexts{context});
  end
  if ++count > builtin('numel', calls)
    calls{2 * count} = [];
    facts(3, 2 * count) = 0;
  end
  if builtin('any', builtin('cellfun', 'isclass', args, 'char'))
    args = octparity_with_files(args);
  end
  calls{count} = args;
  facts(:, count) = [which; number; context; asked];
  room -= builtin('sizeof', args);
  if ++kept(which) > most || room < 0
    % Past a limit, every second one of this function's later calls goes, now and from now on.
    own = builtin('find', facts(1, 1:count) == which);
    dropped = own(builtin('ceil', kept(which) / 2) + 1:2:end);
    room += builtin('sizeof', calls(dropped));
    calls(dropped) = [];
    facts(:, dropped) = [];
    count -= builtin('numel', dropped);
    kept(which) -= builtin('numel', dropped);
    stride(which) *= 2;
    unused = builtin('true', 1, context);
    unused([facts(3, 1:count), context]) = 0;
    room += builtin('sizeof', contexts(unused));
    contexts(unused) = {[]};
  end
end

function octparity_values = globals_named(octparity_names)
  octparity_values = builtin('struct');
  for octparity_name = octparity_names'
    builtin('eval', ['global ' octparity_name{1} '; octparity_value = ' octparity_name{1} ';']);
    octparity_values.(octparity_name{1}) = octparity_value;
  end
end

function context = described(context)
  if ~isempty(context)
    folders = ostrsplit(context{2}, pathsep())(2:end);
    context{2} = folders(octparity_is_users(folders));
  end
end
