function check_inverse(A, A_inverse)
  % Refuse an inverse that may have lost more than half of its digits.
  residual = abs(eye(rows(A)) - A * A_inverse);
  % The second term is the error that rounding could hide from the residual.
  bound = abs(A_inverse) * (residual + eps * abs(A) * abs(A_inverse));
  limit = sqrt(eps);
  % The diagonal gives away a pseudo-inverse that dropped a direction, which the bound misses.
  if ~(all(bound(:) <= limit * max(abs(A_inverse(:)))) && all(diag(residual) <= limit))
    error('task2:inaccurate', ...
          'the inverse lost its accuracy: the matrix is nearly singular, or has a tiny pivot');
  end
end
