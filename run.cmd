@echo off
rem run [ARGS...]     build, then start flipbook (its demo, if no command is given)
rem run build         only build
rem run test [...]    run the tests; the rest goes to ctest
setlocal
set "root=%~dp0"
set "build=%root%build"
if "%~1"=="test" goto test

if exist "%build%\cmake_install.cmake" goto build
cmake -S "%root%." -B "%build%" --log-level=WARNING 1>&2
if not "%errorlevel%"=="0" exit /b 1
:build
cmake --build "%build%" --config Release --target flipbook_program --parallel %NUMBER_OF_PROCESSORS% 1>&2
if not "%errorlevel%"=="0" exit /b 1
if "%~1"=="build" exit /b 0
"%build%\flipbook.exe" %*
exit /b %errorlevel%

:test
cmake -S "%root%." -B "%build%" --log-level=WARNING -DFLIPBOOK_TESTS=ON 1>&2
if not "%errorlevel%"=="0" exit /b 1
cmake --build "%build%" --config Release --parallel %NUMBER_OF_PROCESSORS% 1>&2
if not "%errorlevel%"=="0" exit /b 1
rem A numbered parameter would split an argument at "=".
set words=%*
ctest --test-dir "%build%" -C Release --output-on-failure --no-tests=error %words:~4%
exit /b %errorlevel%
