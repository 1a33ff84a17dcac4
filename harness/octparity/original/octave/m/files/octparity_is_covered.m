function result = octparity_is_covered(real)
  % Whether the case has written or removed this path, or a folder above it.
  covered = octparity_overlay().covered;
  if isempty(covered)
    real = '';
  end
  while ~isempty(real) && ~any(strcmp(real, covered))
    real = octparity_parent(real);
  end
  result = ~isempty(real);
end
