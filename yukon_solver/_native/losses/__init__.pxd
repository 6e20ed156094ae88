# Why a position is lost: certificates for a checker, and reasons for a player.
