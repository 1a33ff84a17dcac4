function report = octparity_report(job, report, errors, seen)
  % Add to `report` all that a run of cases gave besides outputs. replies.py reads it.
  mlock();
  if ~all(cellfun('isempty', errors))
    report.failed = find(~cellfun('isempty', errors)) - 1;
    report.errors = cellfun(@octparity_describe, errors(report.failed + 1), 'UniformOutput', false);
  end
  if ~all(cellfun('isempty', seen))
    report.seen_at = find(~cellfun('isempty', seen)) - 1;
    report.seen = seen(report.seen_at + 1);
  end
  for observer = job.observers
    report.observed = feval(observer{1}.name, 'finish');
  end
  entered = octparity_memory('entered');
  is_watched = job.traces || ~isempty(entered) || ~isempty(job.suspects);
  if is_watched && octparity_must_trace(job)
    octparity_loaded();
  end
  if is_watched && (job.traces || ~isempty(entered) || ~isempty(octparity_memory('loaded')))
    loaded = unique(octparity_memory('loaded'));
    octparity_memory('loaded', loaded(:)');
    report.loaded = loaded(octparity_is_users(loaded));
    report.entered = entered(octparity_is_users(entered));
    octparity_memory('entered', {});
  end
end
