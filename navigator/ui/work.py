"""Moved."""

from navigator.ui.jobs import LatestJob as LatestJob
from navigator.ui.jobs import right_of_way as right_of_way
from navigator.ui.jobs import wait_for as wait_for
