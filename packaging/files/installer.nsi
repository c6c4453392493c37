; Installs for one user, so it needs no administrator. windows.py gives it its values, and SUFFIXES as a file.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor ${COMPRESSOR}
Name "Quire"
OutFile "${OUTPUT}"
; The user's data is in $LOCALAPPDATA\Quire. No other folder can be chosen, so uninstalling removes only the program.
InstallDir "$LOCALAPPDATA\Programs\Quire"

!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Quire"
!define CLASSES "Software\Classes"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\quire.exe"
!include MUI2.nsh
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese
!insertmacro MUI_LANGUAGE Vietnamese

!macro RemoveProgram
  ; A program that is running cannot be deleted.
  ${Do}
    ClearErrors
    Delete "$INSTDIR\quire.exe"
    ${IfNot} ${Errors}
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL "Quit Quire, and then try again." /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
  RMDir /r "$INSTDIR\_internal"
  Delete "$INSTDIR\quire-cli.exe"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${APP}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Quire.lnk" "$INSTDIR\quire.exe"
  WriteRegStr HKCU "${UNINSTALL}" DisplayName "Quire"
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "$INSTDIR\quire.exe"
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${CLASSES}\Quire.Document\shell\open\command" "" '"$INSTDIR\quire.exe" "%1"'
  ; This adds to "Open with", and leaves each type's default alone.
  !macro Suffix suffix
    WriteRegStr HKCU "${CLASSES}\${suffix}\OpenWithProgids" "Quire.Document" ""
  !macroend
  !include "${SUFFIXES}"
  !macroundef Suffix
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Quire.lnk"
  DeleteRegKey HKCU "${UNINSTALL}"
  DeleteRegKey HKCU "${CLASSES}\Quire.Document"
  !macro Suffix suffix
    DeleteRegValue HKCU "${CLASSES}\${suffix}\OpenWithProgids" "Quire.Document"
  !macroend
  !include "${SUFFIXES}"
SectionEnd
