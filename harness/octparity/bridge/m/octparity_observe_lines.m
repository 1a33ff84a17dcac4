function [question, topic] = octparity_observe_lines(action, index, line)
  % For coverage: note each line the first time it runs, then take its breakpoint away.
  persistent hits names failure
  question = '';
  topic = 'cleared';
  switch action
    case 'start'
      mlock();
      names = index.names;
      hits = sparse(numel(names), 0);
      failure = '';
    case 'at'
      hits(index, line) = 1;
      question = sprintf('isempty(evalc(''try, dbclear("%s", "%d"); end''))', names{index}{line}, line);
    case 'failed'
      failure = index;
    case 'finish'
      [files, lines] = find(hits);
      question = struct('files', files, 'lines', lines, 'failure', failure);
  end
end
