"""The parts of every game of OpenSpiel's that has no folder of its own."""
