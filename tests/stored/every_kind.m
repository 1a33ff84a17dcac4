function y = every_kind(x)
  if x < 0
    error('stored:negative', 'x is negative');
  end
  y.numbers = {x, single(x), int8(x), intmax('uint64'), true, complex(x, -0), zeros(0, 3)};
  y.special = cat(3, [NaN, Inf], [-0, -Inf]);
  y.text = {'é→', ['ab'; 'cd'], char(233)};
  y.sparse = sparse([0, x]);
  y.records = struct('v', {1, 2});
  y.map = containers.Map([1, 2], {'one', 'two'});
end
