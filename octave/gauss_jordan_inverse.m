function A_inverse = gauss_jordan_inverse(A)
  % Invert a square matrix by Gauss-Jordan elimination, with no exchange of rows.
  % An inverse that this cannot find accurately is refused.
  if ~ismatrix(A) || rows(A) ~= columns(A)
    error('task2:notSquare', 'the matrix is not square, so it has no inverse');
  end
  n = rows(A);
  augmented = [double(A), eye(n)];
  for i = 1:n
    pivot = augmented(i, i);
    if pivot == 0
      error('task2:zeroPivot', ...
            'zero pivot in row %d: the matrix is singular, or its rows need exchanging', i);
    end
    for j = 1:n
      if j ~= i
        ratio = augmented(j, i) / pivot;
        augmented(j, :) = augmented(j, :) - ratio * augmented(i, :);
      end
    end
  end
  for i = 1:n
    augmented(i, :) = augmented(i, :) / augmented(i, i);
  end
  A_inverse = augmented(:, n + 1:end);
  check_inverse(double(A), A_inverse);
end
