function result = octparity_watch(action, index, line)
  % Watch unmodified files run, through breakpoints whose condition is a call to this function.
  %
  % 'start' takes the job's watch: an observer, and the dbstop calls for each file.
  % 'arm' sets the breakpoints again after a `clear`, and 'finish' returns what was seen.
  % 'at' is the condition. It must never raise, or Octave drops into the debugger for good.
  persistent watch lines unarmed busy
  result = 0;
  switch action
    case 'at'
      if busy
        return  % a watched file shadows a function that we called
      end
      busy = 1;
      try
        % Only code beside a private folder can name what is in it, so it is armed from there.
        for private = find(unarmed & watch.homes == watch.homes(index))(:)' + 0
          unarmed(private) = 0;
          for order = watch.orders{private}
            lines{private} = [lines{private}, evalin('caller', order{1}, '[]')];
          end
        end
        % The observer cannot reach the watched frame, so it asks for expressions from there.
        [question, topic] = watch.observe('at', index, line);
        while ~isempty(question)
          [question, topic] = watch.observe(topic, evalin('caller', question), 0);
        end
      catch problem
        watch.observe('failed', problem.message, 0);
      end
      busy = 0;
    case 'start'
      mlock();
      watch = index;
      watch.observe = str2func(watch.observer);
      watch.observe('start', watch, 0);
      lines = cell(size(watch.orders));
      octparity_watch('arm');
    case 'arm'
      if isempty(watch)
        return
      end
      busy = 1;
      unarmed = watch.is_private;
      for public = find(~watch.is_private)(:)' + 0
        for order = watch.orders{public}
          lines{public} = [lines{public}, eval(order{1}, '[]')];
        end
      end
      busy = 0;
    case 'finish'
      result = struct('lines', {lines}, 'seen', watch.observe('finish', 0, 0));
      watch = [];
      busy = 1;
      try
        dbclear('all');
      end
      clear('-functions');  % dbclear cannot reach subfunctions or private ones
  end
end
