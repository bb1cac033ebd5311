"""Fits the aerosol of presets/ithaca-2013-05-27.json to Kider's scans, and draws the manual's plot.

Usage: fit_ithaca.py REFERENCE_DIR [PLOT.png]. Needs SciPy and Matplotlib. The model is read through
`welkin eval`. Each scan is also scored under a fit to the other six.
"""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
ROOT = Path(__file__).resolve().parents[2]
PRESET = ROOT / "presets/ithaca-2013-05-27.json"
# Bruneton scores the first 31 of his 40 wavelengths.
WAVELENGTHS = 360 + 11.75 * np.arange(31)
FITTED = {
    "aerosol_depth": (0.01, 1.0),
    "angstrom": (0.0, 3.0),
    "aerosol_albedo": (0.5, 1.0),
    "aerosol_asymmetry": (0.0, 0.95),
    "aureole": (0.0, 1.0),
}


@dataclass
class Scan:
    time: str
    sun: tuple[float, float]  # elevation and azimuth
    directions: Floats  # likewise
    measured: Floats  # mW/(m2 sr nm), by direction and wavelength

    def modelled(self, values: Floats | None = None) -> Floats:
        flags = {} if values is None else dict(zip(FITTED, values, strict=True))
        flags |= {"sun_elevation": self.sun[0], "sun_azimuth": self.sun[1]}
        command = [str(ROOT / "build/bin/welkin"), "eval", str(PRESET), "--no-sun"]
        command += ["--wavelengths", ",".join(map(str, WAVELENGTHS))]
        command += [f"--{name.replace('_', '-')}={value}" for name, value in flags.items()]
        rows = "".join(f"{elevation},{azimuth}\n" for elevation, azimuth in self.directions)
        table = subprocess.check_output(command, input=rows, text=True).splitlines()[1:]
        return 1000 * np.loadtxt(table, delimiter=",")[:, 2:]


def read_scans(reference: Path, name: str = "kider") -> list[Scan]:
    table = np.loadtxt(reference / f"measured/{name}_2013-05-27_grid40.csv", str, delimiter=",", skiprows=1)
    scans = []
    for time in np.unique(table[:, 0]):
        rows = table[table[:, 0] == time, 2:].astype(float)
        directions = np.column_stack([90 - rows[:, 2], rows[:, 3]])
        scans.append(Scan(time, (90 - rows[0, 0], rows[0, 1]), directions, rows[:, 4 : 4 + len(WAVELENGTHS)]))
    return scans


def errors(scans: list[Scan], values: Floats | None = None) -> Floats:
    return np.concatenate([(scan.modelled(values) - scan.measured).ravel() for scan in scans])


def rmse(differences: Floats) -> float:
    return float(np.sqrt(np.mean(differences**2)))


def fit(scans: list[Scan]) -> Floats:
    from scipy.optimize import least_squares

    start = np.array([0.1, 1.3, 0.92, 0.65, 0.15])  # the defaults
    bounds = np.array(list(FITTED.values())).T
    result = least_squares(
        lambda x: errors(scans, x), start, bounds=bounds, x_scale=start, diff_step=2e-3, ftol=1e-5
    )
    return np.array(result.x)


def plot(scans: list[Scan], others: list[Scan], path: str) -> None:
    from matplotlib import pyplot

    figure, (spectra, points) = pyplot.subplots(
        1, 2, figsize=(11, 4.3), width_ratios=[3, 2], layout="constrained"
    )
    scan, other = scans[3], others[3]
    modelled = scan.modelled()
    for rank, index in enumerate(np.argsort(scan.measured.mean(axis=1))[[4, 40, 66, 80]]):
        names = ["measured", "Welkin", "libRadtran"] if rank == 0 else [None] * 3
        spectra.plot(WAVELENGTHS, scan.measured[index], "k.", label=names[0])
        spectra.plot(WAVELENGTHS, modelled[index], "C0", label=names[1])
        spectra.plot(WAVELENGTHS, other.measured[index], "C1", linewidth=0.7, label=names[2])
    spectra.set(
        title=f"Four directions at {scan.time[11:16]} UTC", xlabel="nm", ylabel="mW/(m² sr nm)", ylim=0
    )
    spectra.legend(frameon=False)
    for scan in scans:
        points.loglog(scan.measured.ravel(), scan.modelled().ravel(), "C0.", markersize=1, alpha=0.3)
    points.axline((10, 10), (100, 100), color="k", linewidth=0.5)
    points.set(title="All scans, directions and wavelengths", xlabel="measured", ylabel="Welkin")
    figure.savefig(path, dpi=90)


def main() -> None:
    reference = Path(sys.argv[1])
    scans = read_scans(reference)
    values = fit(scans)
    print(json.dumps(dict(zip(FITTED, values.round(4).tolist(), strict=True))))
    print(f"RMSE {rmse(errors(scans, values)):.2f}; of the preset {rmse(errors(scans)):.2f}")
    held_out = [errors([scan], fit([other for other in scans if other is not scan])) for scan in scans]
    print("each scan left out:", *(f"{rmse(scan):.2f}" for scan in held_out))
    print(f"RMSE over those {rmse(np.concatenate(held_out)):.2f}")
    if len(sys.argv) > 2:
        plot(scans, read_scans(reference, "libradtran"), sys.argv[2])


if __name__ == "__main__":
    main()
