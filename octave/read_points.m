function [x, y] = read_points(file, m)
  % Read x and y from the first two columns of a file's first m rows.
  if ~isfile(file)
    error('task2:noFile', 'there is no file %s', file);
  end
  % dlmread takes whatever it cannot read for zero, so each line is checked first.
  text = fileread(file);
  text(uint8(text) > 127) = '?';
  lines = regexp(text, '\r?\n', 'split');
  used = find(~cellfun(@isempty, lines));
  separator = '[ \t]+';
  if any(text == ',')
    separator = ' *, *';
  end
  number = '[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?';
  row = ['^ *' number '(' separator number ')+ *$'];
  bad = used(cellfun(@isempty, regexp(lines(used), row, 'once')));
  if ~isempty(bad)
    error('task2:notNumbers', ...
          ['line %d of %s is not a plain row of numbers, and dlmread would misread it or turn ' ...
           'it into zeros. Remove any header, and use decimal points'], bad(1), file);
  end
  if ~(m == fix(m) && m >= 2 && m <= numel(used))
    error('task2:rows', 'm must be a whole number from 2 to the %d rows of the file, not %g', ...
          numel(used), m);
  end
  data = dlmread(file);
  x = data(1:m, 1);
  y = data(1:m, 2);
end
