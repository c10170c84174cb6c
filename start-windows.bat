@echo off
rem Double-click this file on Windows to start Chalklab.
cd /d "%~dp0"
if not exist run.py (
  echo Unpack the whole zip file first, then double-click this file in the new folder.
  goto wait
)
for %%P in ("py -3" "python" "python3") do (
  %%~P -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && set "FOUND=%%~P" && goto found
)
echo Chalklab needs Python 3.11 or newer. Install it from https://www.python.org/downloads/ and try again.
goto wait

:found
%FOUND% run.py %* && exit /b 0

:wait
pause
exit /b 1
