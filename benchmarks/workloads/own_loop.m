function seconds = own_loop(name, calls)
  % Octave's own time for each call, with nothing sent or compared.
  fn = str2func(name);
  started = tic();
  for pass = 1:10
    for k = 1:numel(calls)
      y = fn(calls{k}{:});
    end
  end
  seconds = toc(started) / (10 * numel(calls));
end
