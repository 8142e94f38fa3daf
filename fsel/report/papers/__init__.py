"""Each study's report."""

from collections.abc import Callable

from fsel.papers.records import Record
from fsel.report.papers.aloft import aloft_report
from fsel.report.papers.conclusions import Conclusions
from fsel.report.papers.ensemble import ensemble_report, sweep_report
from fsel.report.papers.residual import residual_report
from fsel.report.papers.small_model import small_model_report

REPORTS: dict[str, Callable[[dict[str, Record]], Conclusions]] = {
    "aloft": aloft_report,
    "aloft-porter": aloft_report,
    "class-specific": ensemble_report,
    "terms-sweep": sweep_report,
    "small-model": small_model_report,
    "residual": residual_report,
}
