@echo off
rem Runs the command line on Windows.
setlocal
set "ASDF_JAVA=java.exe"
if defined JAVA_HOME set "ASDF_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%~dp0..\runtime" set "ASDF_JAVA=%~dp0..\runtime\bin\java.exe"

rem Java 16 and older refuse this flag.
"%ASDF_JAVA%" --enable-native-access=ALL-UNNAMED -version >nul 2>&1
if not errorlevel 1 goto run
echo asdf-cli: "%ASDF_JAVA%" is missing or too old; install Java 17 or newer, or set JAVA_HOME to its folder 1>&2
exit /b 1

:run
"%ASDF_JAVA%" %JAVA_OPTS% -jar "%~dp0..\lib\asdf-cli.jar" %*
exit /b %errorlevel%
