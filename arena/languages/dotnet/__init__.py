"""Reads a .NET project as plain data. MSBuild is never run: a project can make it run anything."""
