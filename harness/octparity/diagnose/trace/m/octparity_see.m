function value = octparity_see(site, value)
  % For --explain: keep the value that a numbered place in the code gave, and pass it on.
  %
  % A negative site is the start of a pass of a loop or a function, and its value is the pass of
  % each loop around it. The answer is then how many passes to wait until the next one to keep.
  persistent values sites count used room most cost waits reached
  if ischar(site)
    if strcmp(site, 'start')
      mlock();
      clear('-global', 'octparity_wait_*');
      [room, most, cost, waits] = deal(value.room, value.most, value.cost, [value.waits(:)', Inf]);
      values = cell(1, ceil(room / cost));
      sites = zeros(size(values));
      [used, reached] = deal(zeros(1, value.sites));
      count = 0;
    else
      value = struct('sites', sites(1:count), 'values', {values(1:count)}, ...
                     'full', find(used > most), 'sampled', find(reached > find(waits > 1, 1)), ...
                     'is_cut', room <= 0);
      [values, sites, used, reached] = deal([]);
      room = 0;
      munlock();
    end
  elseif site < 0
    if room > 0
      room = room - cost;
      count = count + 1;
      sites(count) = site;
      values{count} = value;
      reached(-site) = reached(-site) + 1;
      value = waits(reached(-site));
    else
      value = Inf;
    end
  elseif room > 0 && (isnumeric(value) || islogical(value) || ischar(value))
    needed = numel(value) + cost;
    used(site) += needed;
    if used(site) <= most
      room -= needed;
      sites(++count) = site;
      values{count} = value;
    end
  end
end
