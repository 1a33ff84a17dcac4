function y = slow(x)
  % About half a second of one core's work.
  y = x;
  for k = 1:1500000
    y = y + 1;
  end
end
