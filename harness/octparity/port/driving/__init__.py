"""The process in which a Python driver runs, with the calls that it makes to the ports logged.

The process is thrown away afterwards, so nothing that is changed here needs to be undone.
"""
