"""The ways forward when Octave lacks a function that the original calls."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from octparity.files import shown

MATLAB_ITSELF = "let MATLAB answer, with `octparity run --record --matlab PROGRAM`"

# Much-used functions of MATLAB's toolboxes, by the Octave Forge package that has them.
_PACKAGES = {
    "signal": "bartlett besself blackmanharris buffer butter buttord cheb1ord cheb2ord chebwin "
    "cheby1 cheby2 chirp cpsd czt dct decimate downsample ellip ellipord filtfilt findpeaks fir1 "
    "fir2 firls flattopwin gausswin grpdelay hann hilbert idct impz interp kaiser kaiserord "
    "levinson lpc medfilt1 mscohere pwelch rectwin resample sawtooth sgolay sgolayfilt sos2tf "
    "sosfilt square tf2sos tf2zp tfestimate triang tukeywin upfirdn upsample xcorr xcorr2 xcov "
    "zp2sos zp2tf",
    "statistics": "anova1 betacdf betainv betapdf betarnd binocdf binopdf binornd boxplot chi2cdf "
    "chi2inv chi2pdf chi2rnd crosstab datasample dendrogram expcdf exppdf exprnd fcdf finv fpdf "
    "gamcdf gaminv gampdf gamrnd geomean harmmean kmeans kstest linkage logncdf lognpdf lognrnd "
    "mahal mvncdf mvnpdf mvnrnd nanmax nanmean nanmedian nanmin nanstd nansum nanvar normcdf "
    "norminv normpdf normrnd pca pdist pdist2 poisscdf poisspdf poissrnd randsample regress "
    "squareform tabulate tcdf tiedrank tinv tpdf trimmean trnd ttest ttest2 unifrnd wblcdf wblpdf",
    "image": "bwconncomp bwdist bwlabel bwmorph bwperim edge fspecial graythresh histeq im2bw "
    "im2col imadjust imclose imcrop imdilate imerode imfill imfilter imhist imnoise imopen "
    "imresize imrotate iradon medfilt2 padarray radon regionprops strel watershed",
    "control": "bode c2d care ctrb d2c dare dcgain dlqr dlyap feedback impulse kalman lqr lsim "
    "lyap margin minreal nyquist obsv pid place pole rlocus ss ssdata step tf tfdata zpk",
    "optim": "fmincon linprog lsqcurvefit lsqlin lsqnonlin nlinfit quadprog",
    "communications": "awgn bi2de biterr convenc de2bi pskdemod pskmod qamdemod qammod qfunc",
    "symbolic": "dsolve sym syms vpa vpasolve",
    "io": "xlsfinfo xlsread xlswrite xmlread xmlwrite",
    "splines": "csape csapi csaps fnder fnval",
    "netcdf": "nccreate ncinfo ncread ncreadatt ncwrite",
    "dicom": "dicominfo dicomread dicomwrite",
}
_NAMED_BY_OCTAVE = re.compile(r"belongs to the\s+([\w-]+)\s+package")
_TYPES = frozenset(
    "string strings table readtable writetable array2table cell2table struct2table timetable "
    "categorical duration dictionary".split()
)
_MEX_SOURCES = (".c", ".cpp", ".cc", ".F", ".f", ".f90", ".F90")


def ways_forward(name: str, folders: Iterable[Path] = (), octave_said: str = "") -> str:
    """What to do about a missing function. `folders` are searched for a MEX file of that name."""
    if name in _TYPES:
        return f"Octave has no such type of value, so {MATLAB_ITSELF}."
    ways = []
    named = _NAMED_BY_OCTAVE.search(octave_said)
    listed = (package for package, names in _PACKAGES.items() if name in names.split())
    if package := named[1] if named else next(listed, ""):
        ways.append(
            f"install the {package} package (`pkg install -forge {package}` in Octave, or "
            f"`apt install octave-{package}`) and give the Pair packages=[{package!r}]"
        )
    if mex := mex_file(name, folders):
        ways.append(compiling(mex))
    ways.append(f"put the folder that has {name}.m, or a stand-in for it, on path=")
    return f"You can {'; '.join(ways)}; or {MATLAB_ITSELF}."


def mex_file(name: str, folders: Iterable[Path]) -> Path | None:
    """The source of a MEX function in or just under the folders, or else MATLAB's build of it."""
    found = [
        file
        for folder in folders
        for pattern in (f"{name}.*", f"*/{name}.*")
        for file in sorted(folder.glob(pattern))
        if os.access(file, os.R_OK)
    ]
    sources = (
        file
        for file in found
        if file.suffix in _MEX_SOURCES and b"mexfunction" in file.read_bytes().lower()
    )
    builds = (file for file in found if file.suffix.startswith(".mex") and file.suffix != ".mex")
    return next(sources, None) or next(builds, None)


def compiling(mex: Path) -> str:
    """How to get a MEX function that Octave can load."""
    if mex.suffix in _MEX_SOURCES:
        return f"compile the MEX file for Octave (`mkoctfile --mex {shown(mex)}`)"
    return (
        f"compile the source of {shown(mex)} for Octave with `mkoctfile --mex`, since only MATLAB "
        "loads that file"
    )
