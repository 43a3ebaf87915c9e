@echo off
rem Starts an installed Sluice. It needs only a Java runtime. See docs\install.md.
setlocal
for %%F in ("%~dp0..") do set "SLUICE_HOME=%%~fF"

if exist "%JAVA_HOME%\bin\java.exe" goto read_version
set "JAVA_HOME="
for /f "tokens=1,2,*" %%A in ('java -XshowSettings:properties -version 2^>^&1') do (
  if "%%A"=="java.home" set "JAVA_HOME=%%C"
)
if not defined JAVA_HOME goto no_java

:read_version
set "version=0"
if not exist "%JAVA_HOME%\release" goto no_java
for /f "usebackq tokens=1,* delims==" %%A in ("%JAVA_HOME%\release") do (
  if "%%A"=="JAVA_VERSION" set "version=%%~B"
)
for /f "delims=.-+" %%A in ("%version%") do set "feature=%%A"
if %feature% lss 17 goto old_java

set "arch=x86_64"
if "%PROCESSOR_ARCHITECTURE%"=="ARM64" set "arch=aarch64"
set command="%JAVA_HOME%\bin\java.exe" "@%SLUICE_HOME%\libexec\java.options" -cp "%SLUICE_HOME%\lib\*"
set command=%command% "-Dorg.sqlite.lib.path=%SLUICE_HOME%\lib\sqlite\Windows\%arch%"
if %feature% geq 24 set command=%command% "@%SLUICE_HOME%\libexec\java-24.options"

rem The JVM refuses options that contradict each other, so ours give way to the user's.
set "chosen=- %SLUICE_JAVA_OPTS% %JDK_JAVA_OPTIONS% %JAVA_TOOL_OPTIONS%"
set chosen | findstr /r /c:"-XX:+Use[A-Za-z0-9]*GC" >nul || set command=%command% -XX:+UseSerialGC
set chosen | findstr /r /c:"-Xm[nsx]" /c:HeapSize /c:RAMPercentage >nul ^
  || set command=%command% "@%SLUICE_HOME%\libexec\java-heap.options"

rem A class archive halves the time to start. Java ignores one that does not fit.
set /p build=<"%SLUICE_HOME%\libexec\build-id"
set "archive=%LOCALAPPDATA%\sluice\classes-%build%-%version%.jsa"
if exist "%archive%" goto start
>&2 echo sluice: preparing for this Java; this happens once
mkdir "%LOCALAPPDATA%\sluice" 2>nul
%command% -Xshare:dump "-XX:SharedClassListFile=%SLUICE_HOME%\libexec\classes.list" "-XX:SharedArchiveFile=%archive%" >nul 2>&1
if not exist "%archive%" type nul >"%archive%"

:start
if not "%~1"=="serve" if not "%~1"=="worker" set command=%command% "@%SLUICE_HOME%\libexec\java-brief.options"
%command% "-XX:SharedArchiveFile=%archive%" %SLUICE_JAVA_OPTS% dev.sluice.cli.Main %*
exit /b %errorlevel%

:no_java
>&2 echo sluice: Sluice needs Java 17 or later, and finds none. Install one, or set JAVA_HOME.
exit /b 1

:old_java
>&2 echo sluice: Sluice needs Java 17 or later, but finds Java %version%. Install one, or set JAVA_HOME.
exit /b 1
