# Sourced after common.sh by the scripts that build for Windows.
export TESSERA_WINDOWS=${TESSERA_WINDOWS:-$build/windows}
host=x86_64-w64-mingw32
prefix=$TESSERA_WINDOWS/prefix
toolchain=$root/scripts/windows/toolchain.cmake
export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig:/usr/$host/lib/pkgconfig

# Builds the libraries, and moves on to Tessera's own build for Windows.
configure_windows() {
    env -u PKG_CONFIG_LIBDIR "$root/scripts/windows/libraries"
    install_packages icoutils
    build=$TESSERA_WINDOWS/tessera
    configure --toolchain "$toolchain" -DCMAKE_CROSSCOMPILING_EMULATOR=wine
    dll_folders=("$prefix/bin" "$prefix/lib" "/usr/$host/lib" "$(dirname "$("$host-g++-posix" -print-libgcc-file-name)")")
}
