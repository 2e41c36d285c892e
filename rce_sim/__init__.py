"""RCE Sim: watch, rewind and record the training of a Restricted Coulomb Energy network."""

from rce_sim.api import load, record, show, train
from rce_sim.errors import InputError
from rce_sim.log.events import Event
from rce_sim.log.network import Network
from rce_sim.log.run import Run

__all__ = ["Event", "InputError", "Network", "Run", "load", "record", "show", "train"]
