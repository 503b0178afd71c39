#pragma once

#include <string>

namespace tessera {

/// A server's address, and so no file's name: postgres://user@host:5432/database, the same as SQLAlchemy or JDBC
/// write it, `host=... dbname=...`, or the address of a kind of server that cannot be read.
bool isDatabaseUrl(const std::string& location);

/// Any text, less the passwords of the addresses in it. An address stays one that can be opened.
std::string withoutPassword(const std::string& text);

/// An address as the user typed it, with or without its scheme, and with a password unless that is empty.
std::string withPassword(const std::string& address, const std::string& password);

/// The address in a form that libpq reads. Throws InputError if it is another kind of server's.
std::string postgresAddress(const std::string& location);

}  // namespace tessera
