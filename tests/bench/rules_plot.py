"""Draws accuracy against size from lines of `learner,conditions,accuracy` on standard input."""

import sys

import matplotlib.pyplot as plt
from matplotlib.ticker import StrMethodFormatter

points = {name: (float(size), float(accuracy)) for name, size, accuracy in (line.split(",") for line in sys.stdin)}
plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "conceptlearn"})
figure, axes = plt.subplots(figsize=(7.5, 4.2), layout="constrained")


def label(name, point, color):
    axes.annotate(name, point, xytext=(0, 8), textcoords="offset points", ha="center", color=color)


for form, color in (("set", "tab:blue"), ("list", "tab:green")):
    dial = sorted(points.pop(name) for name in list(points) if name.startswith(f"{form}:"))
    if form in points:
        default = points.pop(form)
        curve = zip(*sorted([default, *dial]), strict=True)
        axes.plot(*curve, ".-", color=color, label=f"{form}, along the detail dial")
        axes.plot(*default, "o", color=color, markersize=9)
        label("default", default, color)
for name, point in points.items():
    axes.plot(*point, "s", color="dimgray")
    label(name, point, "dimgray")

axes.set(xscale="log", xlabel="conditions (geometric mean)", ylabel="accuracy, % (mean)")
axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
axes.use_sticky_edges = False
axes.margins(x=0.12, y=0.1)
axes.autoscale_view()
axes.grid(alpha=0.3)
axes.legend(loc="lower right")
figure.savefig(sys.argv[1], metadata={"Date": None, "Creator": None} if sys.argv[1].endswith(".svg") else None)
