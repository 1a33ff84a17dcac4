function [outputs, report, must_look] = octparity_run_cases(job, args, extras, evaluates)
  % Call the original on each case, and stop early when time or memory says to report back.
  % `outputs` has a column for each case that ran. `report` holds the rest, and is [] if nothing.
  % With `must_look`, the caller has yet to call octparity_tidy.
  %
  % While the user's folders are on the path their files may shadow any function, so we go through
  % builtin(). Subfunctions have our prefix, or one would be called for an original of its name.
  mlock();
  place = octparity_memory('place');
  count = numel(args);
  errors = cell(count, 1);
  seen = errors;
  report = [];
  name = job.name;
  mark = job.mark;
  is_plain = job.is_plain && ~evaluates && isempty(extras) && isempty(job.each_case);
  if isempty(extras)
    extras = errors;
  end
  started = time();
  deadline = started + job.slice_seconds;
  room = job.slice_bytes;
  if job.forgets_all && octparity_memory('has_maps')
    room = -1;  % one case at a time, since clearing every function breaks the others' Maps
  end

  for observer = job.observers
    feval(observer{1}.name, 'start', observer{1}.settings);
  end
  if place.shadows
    octparity_enter(place);
  end
  nout = octparity_outputs_wanted(job);
  is_plain = is_plain && nout;
  outputs = builtin('cell', nout, count);
  builtin('lasterr', '');
  builtin('lastwarn', '');
  % Looking for what a case left behind costs more than a small case does. Unless the job expects
  % something, we look after the first and the last, and ask for another run if we find any.
  % A lone case needs no other run, so the look can wait until its answer has gone.
  tidies = job.tidies;
  must_look = count == 1 && ~(tidies || job.traces || place.shadows);
  next_look = 1;
  may_sprint = job.may_sprint && is_plain && count > job.warm_up && ...
               builtin('all', builtin('cellfun', 'prodofsize', args) == builtin('numel', args{1}));
  k = 0;
  while 1
    if may_sprint && k >= job.warm_up && k + 1 < count
      some = k + 1:builtin('min', k + job.sprint_length, count - 1);
      may_sprint = builtin('time') - started < k * job.quick_seconds;
      if may_sprint
        [outputs(:, some), may_sprint] = octparity_sprint(job, args(some), nout);
        room -= builtin('sizeof', outputs(:, some));
        k = some(end);
        deadline *= may_sprint;  % the host will not use the rest
      end
    end
    k++;
    builtin('fputs', 1, mark);
    try
      if is_plain
        [outputs{:, k}] = builtin('feval', name, args{k}{:});
      else
        [outputs(:, k), seen{k}] = octparity_call(job, outputs(:, k), args{k}, extras{k}, k);
      end
    catch problem
      errors{k} = problem;
    end
    if (room -= builtin('sizeof', outputs(:, k))) < 0 || builtin('time') > deadline
      count = k;
    end
    if octparity_touch() || builtin('lasterr') || builtin('__go_figure_handles__', 1)
      may_sprint = 0;
    elseif k ~= next_look && k < count
      continue
    elseif must_look
      break
    end
    looks = k == next_look || k == count;
    [outputs(:, k), seen{k}, stopped, left_state] = ...
      octparity_tidy(job, place, outputs(:, k), seen{k}, looks, k == count);
    if builtin('numel', stopped)
      errors{k} = stopped;
    end
    if left_state && ~tidies
      tidies = 1;
      report.left_state_at = k - 1;
    end
    if k == count
      must_look = 0;
      break
    end
    next_look = (k + 1) * tidies;
    may_sprint = may_sprint && ~tidies;
  end
  fputs(stdout, mark);

  outputs = outputs(:, 1:k);
  errors = errors(1:k);
  holes = cellfun('isclass', outputs, 'unknown');
  if any(holes(:))
    [outputs, errors] = octparity_refuse_unassigned(outputs, errors, holes);
  end
  report = octparity_report(job, report, errors, seen);
end

function nout = octparity_outputs_wanted(job)
  nout = job.nout;
  if nout < 0
    try
      declared = builtin('nargout', job.name);
    catch
      % A built-in function declares none. A faulty file says what is wrong when it is called.
      declared = 1;
    end
    % With varargout the count is negative: take the named outputs, or else the first.
    nout = (declared >= 0) * declared + (declared == -1) + (declared < -1) * (-declared - 1);
  end
end

function [outputs, errors] = octparity_refuse_unassigned(outputs, errors, holes)
  % From Octave 9 on, an output that was never set is a hole in the list and not an error.
  for k = find(any(holes, 1))
    errors{k} = struct('identifier', 'octparity:unassigned', 'stack', struct('file', {}), ...
                       'message', sprintf('output %d was never set', find(holes(:, k), 1)));
  end
  outputs(holes) = {[]};
end
