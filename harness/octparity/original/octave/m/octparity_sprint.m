function [outputs, was_quiet] = octparity_sprint(job, args, nout)
  % Call the original on many quick cases with nothing in between, which takes half the time.
  %
  % That is sound only if none of them did more than answer. So we print half a mark, and finish it
  % only if all was quiet. Where the host finds one unfinished, whether for that reason, or
  % because a case printed, crashed or hung, it has the cases run again one at a time.
  mlock();
  builtin('fputs', 1, job.half_mark);
  try
    columns = builtin('num2cell', [args{:}], 2);
    [results{1:nout}] = builtin('cellfun', builtin('str2func', job.name), columns{:}, ...
                                'UniformOutput', 0);
    outputs = builtin('vertcat', results{:});
    % cellfun may give [] for an output that was never set.
    was_quiet = ~(builtin('any', builtin('cellfun', 'isempty', outputs(:))) || octparity_touch() ...
                  || builtin('lasterr') || builtin('__go_figure_handles__', 1));
  catch
    was_quiet = 0;
  end
  if was_quiet
    marks = job.mark(builtin('ones', 1, builtin('numel', args)), :)'(:)';
    builtin('fputs', 1, marks(builtin('numel', job.half_mark) + 1:end));
  else
    outputs = builtin('cell', nout, builtin('numel', args));
  end
end
