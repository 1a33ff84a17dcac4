"""The stated limits. docs/reference.md lists them."""

# One call
DEFAULT_TIMEOUT = 60.0  # seconds of wall clock, for each side of each case
MAX_DEPTH = 64  # cells, structs and maps inside one another
MAX_ELEMENTS = 2**28  # in one array: 2 GiB of doubles
MAX_PRINTED = 2**28  # bytes that it may print before it is stopped
KEPT_PRINTED = 4000  # characters kept of what a side printed: the start and the end
MAX_FILES_WRITTEN = 10_000  # or removed
MAX_BYTES_WRITTEN = 2**28  # in all the files that it leaves
MAX_BYTES_AT_ONCE = 2**30  # in its private folder, before it is stopped
MAX_FILES_COPIED = 2000  # for a child process, besides those that its command names
MAX_BYTES_COPIED = 2**26
MAX_FOLDERS_WATCHED = 64  # for what compiled code writes: the nearest to the current one
MAX_DRAW_CALLS = 200_000  # under random="shared"
MAX_DRAWN = 2**24  # numbers, likewise

# calls_in
MAX_CALLS = 200  # different calls that are kept for a pair
MAX_CALLS_KEPT = 20_000  # to one function from one .m driver; later ones are thinned out
MAX_CALLS_RECOUNTED = 20  # that are tried for fewer outputs too, where a .m driver took fewer
MAX_CAPTURED = 2**29  # bytes of arguments from one driver

# Recordings
MAX_FILES_TIED = 20_000  # under one folder, where it is not known which of them were read
MAX_STORED_ARGUMENTS = 2**20  # bytes of floats in one case's arguments
MAX_JOB_FILES = 20_000  # files and folders that a MATLAB job copies for one pair
MAX_JOB_BYTES = 2**31
MAX_MATLAB_SILENCE = 600  # seconds outside any case, as while it starts or waits for a licence

# The failures of one pair
DIAGNOSED_PER_PAIR = 500  # that get hints and their arguments written out
ASKED_PER_PAIR = 5  # whose hints may run the original again
PICTURED_PER_PAIR = 20  # that get a picture of where they differ
EXPLAINED_PER_PAIR = 3  # of different kinds, that --explain runs again
MAX_HINTED_ELEMENTS = 2**22  # in an array that gets hints or plots

# --explain
EVERY_PASS_UP_TO = 2500  # of a loop; of the later ones, ever fewer are kept
CLOSER_LOOKS = 4  # further runs, round the pass in which a long loop goes wrong
MAX_TRACED_AT_PLACE = 2**21  # elements kept from one place in the code
MAX_TRACED = 2**24  # elements kept from one side
MAX_FOLLOWED_BYTES = 2**20  # a larger .m file is taken for data
SUBSTITUTION_SECONDS = 1.5  # of the processor's time, to try the original's values in the port
FIX_SECONDS = 10.0  # of wall clock, to search for a fix
RIVAL_SECONDS = 1.0  # of the processor's time within that, for each further fix
FIX_MEMORY = 2**30  # bytes by which an edited port may grow the process
MAX_TRIALS_LOST = 3  # to a crash or a hang: each costs a new worker, and the work again
