"""Stands in for a worker on an overloaded machine, which starts more slowly than a job may run."""

import time


def start(niceness):
    time.sleep(1.3)
