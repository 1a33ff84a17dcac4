function theta = linreg(file, m, varargin)
  % Fit a line to the first m rows of a file. theta is [intercept; slope].
  % A third argument is the method of normal_equation.
  [x, y] = read_points(file, m);
  X = [ones(m, 1), x];
  theta = normal_equation(X, y, varargin{:});
end
