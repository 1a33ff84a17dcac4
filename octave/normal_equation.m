function theta = normal_equation(X, y, method)
  % Solve least squares as theta = inverse(X'X) X' y.
  % The method is 'gauss_jordan', which is the default, or 'pinv'.
  if nargin < 3
    method = 'gauss_jordan';
  end
  if ~any(strcmp(method, {'gauss_jordan', 'pinv'}))
    error('task2:method', 'the method must be gauss_jordan or pinv');
  end
  XtX = X' * X;
  try
    if strcmp(method, 'pinv')
      XtX_inverse = pinv(XtX);
      check_inverse(XtX, XtX_inverse);
    else
      XtX_inverse = gauss_jordan_inverse(XtX);
    end
  catch problem
    error('task2:defeated', ...
          ['this data defeats the normal equation, as it does when x is constant or far from ' ...
           'zero, like timestamps (%s). Use the accurate fit, least_squares: nox -s fit'], ...
          problem.message);
  end
  theta = XtX_inverse * X' * y(:);
end
