"""The experiments of Niche's article, as presets that take any settings."""

from dataclasses import asdict, dataclass

from django.contrib import messages
from django.http import Http404, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from rankings.analyses.parts import Analysis
from rankings.analyses.simulation import (
    analyse_distances,
    analyse_sweep,
    analyse_trial,
    analyse_trials,
    settings_like,
)
from rankings.forms.simulation import DistanceForm, ExperimentForm, SweepForm, TrialForm
from rankings.scoring.simulation import Experiment
from rankings.views.staff.access import StaffRequest
from rankings.views.staff.analysis.showing import analyst_required, open_study, show_analysis


@dataclass(frozen=True)
class Preset:
    title: str
    swept: str = ""
    values: str = ""


PRESETS = {
    "trials": Preset("Many trials"),
    "trial": Preset("One trial"),
    "distance": Preset("Distance"),
    "c": Preset("Vary C", "prior_weight", "10, 20, 30, 40, 50"),
    "m": Preset("Vary m", "prior_mean", "0, 1, 2, 3, 4, 5"),
    "sd": Preset("Vary sd", "sd", "0.1, 0.25, 0.5, 0.75, 1"),
}
_SINGLE_RUNS = {
    "trials": (ExperimentForm, analyse_trials),
    "trial": (TrialForm, analyse_trial),
    "distance": (DistanceForm, analyse_distances),
}


@analyst_required
def simulator(request: StaffRequest, name: str = "trials") -> HttpResponseBase:
    if not (preset := PRESETS.get(name)):
        raise Http404
    typed = {key: value for key, value in request.GET.dict().items() if str(value).strip()}
    data = asdict(Experiment()) | {"values": preset.values} | typed
    form: ExperimentForm
    analysis: Analysis | None = None
    if preset.swept:
        form = SweepForm(data, swept=preset.swept)
        if form.is_valid():
            settings = form.given()
            values = settings.pop("values")
            analysis = analyse_sweep(Experiment(**settings), preset.swept, values)
    else:
        form_class, run = _SINGLE_RUNS[name]
        form = form_class(data)
        if form.is_valid():
            analysis = run(Experiment(**form.given()))
    return show_analysis(request, "simulator", analysis, form, presets=PRESETS, name=name)


@analyst_required
def like_category(request: StaffRequest, slug: str) -> HttpResponseBase:
    """Go to the simulator with a category's own numbers, which the address then holds."""
    study, name = open_study(slug), request.GET.get("experiment", "")
    if settings := settings_like(study):
        messages.info(
            request,
            f"These settings come from {study.category}: its C and m, the mean of all its ratings,"
            f" and how much the reviewers of one {study.category.singular} disagree.",
        )
    else:
        messages.warning(request, f"{study.category} has too few reviews to show their spread.")
    name = name if name in PRESETS else "trials"
    return redirect(reverse("staff-experiment", args=[name], query=settings))
