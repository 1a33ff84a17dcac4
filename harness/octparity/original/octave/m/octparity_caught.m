function octparity_caught()
  % Copies call this as they catch an error, since a later one would take its place.
  octparity_missing('handled', builtin('lasterror'));
end
