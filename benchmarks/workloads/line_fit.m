function theta = line_fit(x, y)
  n = numel(x);
  dx = x - sum(x) / n;
  slope = (dx * y') / (dx * dx');
  theta = [(sum(y) - slope * sum(x)) / n; slope];
end
