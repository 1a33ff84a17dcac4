function [figures, stopped] = octparity_tidy(job, place)
  % Put back what a case changed, so that the next one starts as the first did.
  % Return what it plotted, and the error of a shim that it may have caught.
  mlock();
  stopped = octparity_memory('stopped');
  if ~isempty(stopped)
    octparity_memory('stopped', []);
  end
  figures = {};
  windows = __go_figure_handles__(true);
  if ~isempty(windows)
    if job.figures
      figures = octparity_figures(windows);
    end
    delete(windows);
    set(0, 'defaultfigurevisible', 'off');
  end
  clear('-global');
  evalin('base', 'clear -variables');
  warning('on', 'all');  % forgets the settings for single identifiers
  warning(place.warnings);
  format();
  more('off');
  diary('off');
  if numel(fopen('all')) > numel(octparity_memory('streams'))
    fclose('all');
  end
  if job.forget
    cellfun(@unlock, job.locked_names);
    clear('-functions');
  end
end

function unlock(name)
  if mislocked(name)
    munlock(name);
  end
end
