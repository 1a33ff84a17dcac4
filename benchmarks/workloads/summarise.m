function out = summarise(options, items)
  out.name = [options.name '!'];
  out.total = options.gain * sum(items{1});
  out.parts = {items{1} * options.gain, items{2}};
  out.range = struct('lo', min(items{1}), 'hi', max(items{1}));
end
