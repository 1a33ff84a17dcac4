function y = affine(x)
  y = 2 * x + 1;
end
