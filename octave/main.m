% Print the Task 2 table. Run it with: octave octave/main.m
here = fileparts(mfilename('fullpath'));
addpath(here);
root = fileparts(here);

reference_data = getenv('REFERENCE_DATA');
if isempty(reference_data)
  reference_data = fullfile(root, '.reference-data');
end
third = fullfile(reference_data, 'task2', 'data3.txt');
if ~isfile(third)
  third = fullfile(root, 'data', 'data3-stand-in.txt');
end
files = {fullfile(root, 'data', 'data1.txt'), fullfile(root, 'data', 'data2.txt'), third};

printf('%-18s %4s %10s %10s\n', 'file', 'm', 'slope', 'intercept');
for file = files
  [~, name, extension] = fileparts(file{1});
  for m = [50, 100, 200]
    theta = linreg(file{1}, m);
    printf('%-18s %4d %10.6f %10.6f\n', [name extension], m, theta(2), theta(1));
  end
end
