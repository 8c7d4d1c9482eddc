"""Codes on cards, the tap filter, enrolment and printing."""
