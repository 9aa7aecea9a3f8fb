"""Moved."""

from navigator.play.session import Session as Session
