; The Windows setup file. It installs for one user, so it needs no administrator. wrapping.py gives the definitions.
; Campaigns, backups and preferences are kept elsewhere, and nothing here touches them.
; Paths are written with backslashes: NSIS on Windows splits them at nothing else, and on Linux it takes both.

SetCompressor /SOLID lzma
SetCompressorDictSize 64
RequestExecutionLevel user
ManifestDPIAware true
Name "${NAME}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
BrandingText "${NAME} ${VERSION}"

!define PROGRAM "$INSTDIR\${NAME}.exe"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\${SLUG}"
!define FILE_TYPE "StarMapNavigator.Campaign"

!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh
!define MUI_ICON "${BUILD}\icon.ico"
!define MUI_UNICON "${BUILD}\icon.ico"
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} ${VERSION} for you alone, or brings it up to date. Your campaigns stay as they are."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing, and must not lose its libraries in the middle of a game.
!macro WaitUntilClosed FILE
  ${DoWhile} ${FileExists} "${FILE}"
    ClearErrors
    FileOpen $0 "${FILE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "${NAME} is open. Save your campaign and close it first." /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro TellWindows
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
!macroend

Section
  !insertmacro WaitUntilClosed "${PROGRAM}"
  !insertmacro WaitUntilClosed "$INSTDIR\navigator.exe"
  RMDir /r "$INSTDIR\_internal" ; an older version's libraries
  SetOutPath "$INSTDIR"
  File /r "${BUILD}\${SLUG}\*"
  File "${BUILD}\LICENCES.txt"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"

  WriteRegStr HKCU "Software\Classes\.starmap" "" "${FILE_TYPE}"
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}" "" "Star-map campaign"
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'

  WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1

  ExecWait '"${PROGRAM}" --installed'
  !insertmacro TellWindows
SectionEnd

Section Uninstall
  !insertmacro WaitUntilClosed "${PROGRAM}"
  !insertmacro WaitUntilClosed "$INSTDIR\navigator.exe"
  ExecWait '"${PROGRAM}" --uninstalling'
  ; Only our own files go, in case a campaign was saved beside them.
  RMDir /r "$INSTDIR\_internal"
  Delete "${PROGRAM}"
  Delete "$INSTDIR\navigator.exe"
  Delete "$INSTDIR\LICENCES.txt"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${NAME}.lnk"
  DeleteRegKey HKCU "Software\Classes\.starmap"
  DeleteRegKey HKCU "Software\Classes\${FILE_TYPE}"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro TellWindows
SectionEnd
