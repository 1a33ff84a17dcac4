function result = octparity_keep_call(which, args, asked)
  % For calls_in: keep the arguments of each call, as they are before its first line runs.
  %
  % A function's probes pass its number, its arguments and nargout as it starts, and minus its
  % number as it returns. With 0, some limits start a list and [] takes it. Asking for nargin here
  % would slow every call.
  persistent most room made due stride kept calls facts count open top contexts context place touches
  if which < 0
    % Those above it on the list ended in an error, and stay there.
    if open(1, top) ~= -which
      at = builtin('find', open(1, 1:top) == -which, 1, 'last');
      open(:, at:top - 1) = open(:, at + 1:top);
    end
    top--;
    return
  elseif ~which && isempty(args)
    calls = calls(1:count);
    result = struct('arguments', {[{}, calls{:}]}, 'made', made, 'contexts', {contexts}, ...
                    'facts', [facts(:, 1:count); cellfun('prodofsize', calls)], ...
                    'raised', ismember(facts(1:2, 1:count)', open(:, 1:top)', 'rows'));
    [calls, contexts] = deal({});
    return
  elseif ~which
    mlock();
    [most, room] = deal(args.calls, args.bytes);
    [made, kept] = deal(zeros(1, args.functions));
    [due, stride] = deal(made + 1);
    [count, top, context] = deal(0);
    [calls, contexts, place, touches] = deal(cell(1, 0), {}, '', -1);
    facts = zeros(4, 0);  % each kept call's function, number, context and count of outputs
    open = zeros(2, 0);  % the function and number of each call that has not returned
    return
  end
  number = ++made(which);
  open(:, ++top) = [which; number];
  if number < due(which)
    return
  end
  due(which) += stride(which);

  % The path and the folder are slow to ask for, and change only through our shims.
  if octparity_touch() ~= touches || builtin('numel', builtin('who', 'global'))
    globals = builtin('who', 'global');
    now = [builtin('pwd'), builtin('path'), globals{:}];
    if ~builtin('strcmp', now, place) ...
       || (builtin('numel', globals) && ~isequaln(globals_named(globals), contexts{context}{3}))
      place = now;
      contexts{++context} = {builtin('pwd'), builtin('path'), globals_named(globals)};
      room -= builtin('sizeof', contexts{context});
    end
    touches = octparity_touch() - builtin('numel', globals);  % so that their going is seen too
  end
  if builtin('any', builtin('cellfun', 'isclass', args, 'char'))
    args = octparity_with_files(args);
  end
  if ++count > builtin('numel', calls)
    calls{2 * count} = [];
    facts(4, 2 * count) = 0;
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
