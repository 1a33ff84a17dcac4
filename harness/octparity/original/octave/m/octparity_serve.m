function octparity_serve(session)
  % Fulfil the orders that host.py types at the terminal, for as long as Octave lives.
  %
  % All that is printed goes to the session's log, and nothing to the terminal that oct2py reads,
  % so no output can be taken for a prompt. A mark before each case shows the host where we are.
  mlock();
  scratch = [getenv('OCTPARITY_SCRATCH') '/'];
  folder = [scratch session '/'];
  ready = sprintf('octparity:ready|%s|%s\n', version(), version('-blas'));
  octparity_prepare();
  octparity_memory('session', session);
  [terminal, logs] = redirect(folder);
  unwind_protect
    job = struct('number', -1, 'is_listening', false);
    while true
      fputs(terminal(2), ready);
      fflush(terminal(2));
      % Python is busy with the reply now, so this is the time to get ready for more of the job.
      if job.is_listening
        if must_look
          octparity_tidy(job, octparity_memory('place'), {}, [], true, true);
        end
        start_channels(job);
      end
      % The job, the request, its first and last cases, the reply, and whether to sprint.
      order = fscanf(terminal(1), '%d', 6);
      if order(1) ~= job.number
        job = next_job(job, scratch, order(1));
        dup2(logs(1 + job.keeps_output), stderr);
      end
      job.may_sprint = order(6);
      [job, must_look] = fulfil(job, sprintf('%srequest%d', scratch, order(2)), ...
                                order(3):order(4), sprintf('%sreply%d', folder, order(5)));
    end
  unwind_protect_cleanup
    swap(terminal, [stdin, stdout, stderr]);
  end
end

function [terminal, logs] = redirect(folder)
  if ispc()
    nowhere = 'NUL';
  else
    nowhere = '/dev/null';
  end
  open = @(name, mode) builtin('fopen', name, mode);
  terminal = [open(nowhere, 'r'), open(nowhere, 'w'), open(nowhere, 'w')];
  logs = [open([folder 'output'], 'a'), open([folder 'errors'], 'a')];
  nothing = open(nowhere, 'r');
  swap([stdin, stdout, stderr], terminal);
  swap([nothing, logs(1), logs(1)], [stdin, stdout, stderr]);
  builtin('fclose', nothing);
  octparity_memory('streams', [terminal, logs]);
end

function swap(sources, targets)
  fflush(stdout);
  for k = 1:3
    dup2(sources(k), targets(k));
  end
end

function job = next_job(last, scratch, number)
  if last.is_listening
    for channel = last.channels
      feval(channel{1}.name, 'stop');
    end
  end
  job = octparity_read(sprintf('%sjob%d', scratch, number)){1};
  [job.number, job.scratch, job.is_listening] = deal(number, scratch, false);
end

function start_channels(job)
  for channel = job.channels
    feval(channel{1}.name, 'start', channel{1}.settings);
  end
end

function [job, must_look] = fulfil(job, request_file, chosen, reply_file)
  % bridge.py writes the request, and replies.py reads the reply.
  % The place comes first, since clearing functions breaks a Map that was made earlier.
  if ~job.is_listening
    try
      octparity_place(job);
      job.is_listening = true;
    catch problem
      identifier = regexprep(problem.identifier, '^(?!octparity:).*', 'octparity:place', 'emptymatch');
      refusal = struct('identifier', identifier, 'message', problem.message, 'stack', problem.stack);
    end
    if job.is_listening
      start_channels(job);
    end
  end
  octparity_memory('has_maps', false);
  fid = builtin('fopen', request_file, 'r');
  % The number of cases, whether there are expressions and extras, and how many came before.
  header = fread(fid, 4, 'double');
  counts = fread(fid, header(1), 'double');
  args = mat2cell(octparity_unpack(fid), counts, 1)(chosen);
  extras = {};
  if header(3)
    extras = octparity_unpack(fid)(chosen);
  end
  builtin('fclose', fid);
  if job.is_listening
    job.before = header(4) + chosen(1) - 1;
    [outputs, report, must_look] = octparity_run_cases(job, args, extras, header(2));
  else
    fputs(stdout, repmat(job.mark, 1, numel(args) + 1));
    outputs = cell(0, numel(args));
    must_look = false;
    report = struct('failed', 0:numel(args) - 1, ...
                    'errors', {repmat({octparity_describe(refusal)}, numel(args), 1)});
  end
  args = [];

  fid = builtin('fopen', reply_file, 'w');
  fwrite(fid, size(outputs), 'double');
  octparity_pack(fid, outputs, job.max_depth, job.max_elements);
  if isempty(report)
    fwrite(fid, [0, 0], 'double');  % a block of no values
  else
    octparity_pack(fid, {report}, job.max_depth + 6, job.max_elements);
  end
  builtin('fclose', fid);
end
