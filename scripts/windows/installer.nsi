; Installs for one user, and needs no administrator's rights. scripts/windows/package gives it VERSION and the files.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "Tessera"
OutFile "tessera-${VERSION}-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\Tessera"

!define PROGRAM "$INSTDIR\tessera-window.exe"
!define PROJECT_TYPE "Software\Classes\Tessera.Project"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Tessera"
!define SHCNE_ASSOCCHANGED 0x08000000

!include MUI2.nsh
!define MUI_ICON "tessera/app/tessera.ico"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Section
    SetOutPath "$INSTDIR"
    File /r "Tessera/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Tessera.lnk" "${PROGRAM}"

    WriteRegStr HKCU "Software\Classes\.tessera" "" "Tessera.Project"
    WriteRegStr HKCU "${PROJECT_TYPE}" "" "Tessera project"
    WriteRegStr HKCU "${PROJECT_TYPE}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${PROJECT_TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
    System::Call "shell32::SHChangeNotify(i ${SHCNE_ASSOCCHANGED}, i 0, p 0, p 0)"

    WriteRegStr HKCU "${LISTING}" DisplayName "Tessera"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
    !include installed.nsh
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Tessera.lnk"
    DeleteRegKey HKCU "Software\Classes\.tessera"
    DeleteRegKey HKCU "${PROJECT_TYPE}"
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
