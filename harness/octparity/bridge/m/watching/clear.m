function clear(varargin)
  % Clearing functions takes their breakpoints with them, so we set those again.
  octparity_memory('clear', varargin);
  evalin('caller', 'builtin(''clear'', octparity_memory(''clear''){:});');
  if any(ismember(varargin, {'all', '-all', '-a', 'functions', '-functions', '-f', 'classes', '-classes'}))
    [~] = octparity_watch('arm');
  end
end
