function private = octparity_private(real)
  % Where a case keeps its own version of a path. The first use gives the case its folder.
  state = octparity_overlay();
  if isempty(state.root)
    state.root = tempname(state.scratch, ['files-', octparity_memory('session'), '-']);
    octparity_overlay(state);
    builtin('__mkdir__', state.root);
    octparity_touch('files');
    if ~isempty(state.looking)
      builtin('addpath', state.looking, '-end');
      octparity_touch('place');
    end
  end
  if filesep() == '/'
    private = [state.root, real];
  elseif strncmp(real, '\\', 2)
    private = [state.root, '\UNC', real(2:end)];
  else
    private = [state.root, '\', real(1), real(3:end)];
  end
end
