function plot_fit(file, m, with_grid)
  % Draw the line fitted to the first m rows of a file, and the points, in a new figure.
  [x, y] = read_points(file, m);
  theta = linreg(file, m);
  figure();
  plot(x, theta(1) + theta(2) * x, 'b-', 'LineWidth', 0.5);
  hold on;
  plotdata(x, y);
  hold off;
  xlabel('X');
  ylabel('Y');
  legend({'Fitted line', 'Data'}, 'Location', 'northwest');
  title(sprintf('Linear regression, m = %d', m));
  if with_grid
    grid on;
  end
end
