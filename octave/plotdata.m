function plotdata(x, y)
  % Draw the points as small red crosses, with no line between them.
  plot(x, y, 'rx', 'MarkerSize', 2);
end
