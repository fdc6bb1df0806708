"""Serves a table's screen to browsers and to ssh clients, from a process for each guest."""
