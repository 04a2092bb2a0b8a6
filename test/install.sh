#!/usr/bin/env bash
# install.sh BUILD: installs as the manual says, then unpacks the CPack archive elsewhere, and builds
# and runs programs against it.
set -euo pipefail
source=$(realpath "$(dirname "$0")/..")
build=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

mkdir home
ln -s "$build" home/build
ln -s "$source/examples" home/examples
(cd home && sed -n '/^```sh/,/^```/{/^```/!p}' "$source/docs/installing.md" | HOME=$PWD sh -e) |
  grep compiles

cpack --config "$build/CPackConfig.cmake" -B packed
tar -xf packed/frit-*.tar.gz
rm -r packed
prefix=$(realpath frit-*)
cp "$source"/examples/{rms_norm.c,softmax.mlir} .

ldd "$prefix/bin/frit" | grep "libfrit.so.0 => $prefix/"
"$prefix/bin/frit" bench softmax.mlir --time 0 | grep best

read -ra flags < <(PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name frit.pc)") \
  pkg-config --cflags --libs frit)
cc rms_norm.c "${flags[@]}" -o by_pkg_config
LD_LIBRARY_PATH=$(dirname "$(find "$prefix" -name libfrit.so)") ./by_pkg_config | grep compiles

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(User C)
find_package(Frit 0.1 REQUIRED)
add_executable(by_cmake rms_norm.c)
target_link_libraries(by_cmake Frit::frit)
END
cmake -G Ninja -B user -DCMAKE_PREFIX_PATH="$prefix" .
ninja -C user
user/by_cmake | grep compiles
