# Lets tickcheck play a Godot 3 project. Put it beside project.godot; you need not edit it.
#   tickcheck play --game-cmd 'godot3-server --fixed-fps 60 -s tickcheck_kit.gd --player=Player 3>&1 1>&2'
# The redirections keep the game's prints out of the protocol, and --fixed-fps must be the project's physics rate.
#   --player=NAME    the player's node, a KinematicBody2D or a RigidBody2D
#   --levels=A,B     scene files; the main scene by default
#   --buttons=A,B    input actions; by default the project's own, or else Godot's arrows and ui_accept
#   --goals=A,B      Area2D nodes, each reached when the player is in it
#   --tolerance=PX   how far the player may sink into a solid; 1 by default
#   --teleport=PX    a longer move in one tick is the game putting the player somewhere; 64 by default
# For more, extend this script and override `start` and `describe`.
extends SceneTree

# The player may go this many pixels beyond the solids.
const MARGIN := 1000.0
# A query of the physics space gives at most 2048 shapes, so a tile map is read in squares of this many cells a side.
const CHUNK := 16
# Looking at every solid costs more than a tick does, so those far from the player are looked at only this often.
const FAR_EVERY_TICKS := 30

var options := {"player": "Player", "levels": "", "buttons": "", "goals": "", "tolerance": "1", "teleport": "64"}
var player: PhysicsBody2D

var _buttons := []
var _scenes := {}  # by file
var _goals := []
var _taken := 0
var _last_place := Vector2.INF
var _last_area := Rect2()  # that the player covered
var _sources := {}  # by the instance id of a tile map or a body: what it looked like, and the ids of its shapes
var _last_id := 0
var _tile_shapes := {}  # by what a tile map looks like, since reading one takes longer than a play


# Called before each play's scene is made. Reset your autoloads here.
func start(_level: String, _seed: int) -> void:
	pass


# Called after each tick. Add "state", "broken", "busy", "over" or "reached" to it.
func describe(_tick: Dictionary) -> void:
	pass


func _initialize() -> void:
	for argument in OS.get_cmdline_args():
		var parts: PoolStringArray = argument.trim_prefix("--").split("=", true, 1)
		if parts.size() == 2 and options.has(parts[0]):
			options[parts[0]] = parts[1]
	_buttons = _listed("buttons", _own_actions())
	_goals = _listed("goals", [])
	Input.set_use_accumulated_input(false)
	var _connected := connect("node_added", self, "_watch")
	var name: String = ProjectSettings.get_setting("application/config/name")
	_serve({
		"protocol": 1, "name": name if name else "my-game", "buttons": _buttons, "features": [],
		"levels": _listed("levels", [ProjectSettings.get_setting("application/run/main_scene")]),
		"fixed": {"tick_hz": Engine.iterations_per_second}, "tolerance": float(options.tolerance),
	})


func _listed(option: String, otherwise: Array) -> Array:
	return Array(options[option].split(",")) if options[option] else otherwise


func _own_actions() -> Array:
	var actions := []
	for action in InputMap.get_actions():
		if not action.begins_with("ui_"):
			actions.append(action)
	actions.sort()
	return actions if actions else ["ui_left", "ui_right", "ui_up", "ui_down", "ui_accept"]


# Gives the next request, or nothing when there is no more. Godot 3 cannot open a pipe, but a shell can.
func _exchange(answer: Dictionary) -> String:
	var path := ".tickcheck-%d.json" % OS.get_process_id()
	var file := File.new()
	if file.open(path, File.WRITE) != OK:
		printerr("the kit cannot write ", path, " in the project's folder")
		return ""
	file.store_line(JSON.print(answer))
	file.close()
	var output := []
	var _status := OS.execute("sh", ["-c", "{ rm %s; cat >&3; } <%s && head -n 1" % [path, path]], true, output)
	return output[0]


func _serve(greeting: Dictionary) -> void:
	yield(self, "physics_frame")
	var line := _exchange(greeting)
	while line:
		line = _exchange(yield(_play(parse_json(line)), "completed"))
	quit()


# ---- A play ----

func _play(request: Dictionary) -> Dictionary:
	var error: String = yield(_restart(request.level, int(request.seed)), "completed")
	if error:
		return {"error": error}
	var answer := {"ticks": []}
	var scene := current_scene.get_instance_id()
	var from: int = request.get("from", 1)
	_taken = 0
	for run in request.hold:
		_hold(run)
		for _each in range(run[0]):
			yield(self, "physics_frame")
			_taken += 1
			var tick := {"bodies": [], "over": true}
			if current_scene and current_scene.get_instance_id() == scene:
				tick = _observe()
			# Shapes join the physics space during the first tick, so they are the level's from the start.
			if _taken == 1 and from == 1:
				answer.solids = tick.get("added", [])
				var area := _area_of(answer.solids + tick.bodies).grow(MARGIN)
				answer.bounds = [area.position.x, area.position.y, area.size.x, area.size.y]
			if _taken == 1:
				var _had := tick.erase("added")
			if _taken >= from:
				answer.ticks.append(tick)
			if tick.get("over", false):
				return answer
	return answer


# Gives what went wrong, if anything.
func _restart(level: String, seed_value: int) -> String:
	_hold([])
	paused = false
	if current_scene:
		current_scene.queue_free()
	# A frame passes, in which the old scene goes and its buttons stop being "just released".
	yield(self, "physics_frame")
	if not _scenes.has(level):
		_scenes[level] = load(level)
	if not _scenes[level] is PackedScene:
		return "the scene \"%s\" cannot be loaded; name one with --levels=FILE" % level
	_sources = {}
	_last_id = 0
	_last_place = Vector2.INF
	seed(seed_value)
	start(level, seed_value)
	var scene: Node = _scenes[level].instance()
	root.add_child(scene)
	current_scene = scene
	player = scene.find_node(options.player, true, false) as PhysicsBody2D
	return "" if player else "%s has no body named \"%s\"; name it with --player=NAME" % [level, options.player]


# As events, so that _input sees them as well as Input.is_action_pressed.
func _hold(run: Array) -> void:
	for action in _buttons:
		if Input.is_action_pressed(action) != run.has(action):
			var event := InputEventAction.new()
			event.action = action
			event.pressed = run.has(action)
			Input.parse_input_event(event)


func _observe() -> Dictionary:
	var tick := {"bodies": []}
	if not is_instance_valid(player) or not player.is_inside_tree():
		player = current_scene.find_node(options.player, true, false) as PhysicsBody2D
		_last_place = Vector2.INF
	if player:
		var shapes := _shapes_of_body(player)
		if shapes:
			tick.bodies = [shapes[0]]
			shapes[0].id = 1
			if _last_place.distance_to(player.global_position) > float(options.teleport):
				shapes[0].placed = true
		_last_place = player.global_position
		var covered := _area_of(tick.bodies)
		_update_solids(tick, covered.merge(_last_area).grow(1))
		_last_area = covered
		for goal in _goals:
			var area := current_scene.find_node(goal, true, false) as Area2D
			if area and area.overlaps_body(player):
				tick.reached = goal
	if paused or not tick.bodies:
		tick.busy = true
	describe(tick)
	return tick


# ---- Solids ----

# A kinematic body with a script is taken for an actor, and one without for a platform.
func _watch(node: Node) -> void:
	if node is TileMap or node is StaticBody2D or (node is KinematicBody2D and not node.get_script()):
		_sources[node.get_instance_id()] = {"look": [], "place": null, "moves": false, "ids": {}, "area": null}


func _update_solids(tick: Dictionary, swept: Rect2) -> void:
	var only_near := _taken > 2 and _taken % FAR_EVERY_TICKS != 0
	for key in _sources:
		var source: Dictionary = _sources[key]
		if source.moves or (only_near and source.area and not source.area.intersects(swept)):
			continue
		var node := instance_from_id(key) as Node2D
		var look := []
		if node and node.is_inside_tree() and node != player:
			# A solid is judged only while it rests, so one that has moved is left out from then on.
			source.moves = source.place != null and source.place != node.global_transform
			source.place = node.global_transform
			var blocks: bool = (node.collision_layer & player.collision_mask) != 0
			if blocks and not source.moves and not player.get_collision_exceptions().has(node):
				look = _look_of(node)
		if look != source.look:
			source.look = look
			var shapes := _shapes_of(node, look) if look else []
			source.area = _area_of(shapes) if shapes and not node is TileMap else null
			_renumber(source, shapes, tick)


# Cheap to get, and different whenever the shapes are.
func _look_of(node: Node2D) -> Array:
	if node is TileMap:
		return [node.tile_set, node.cell_size, node.global_transform, hash(node.get("tile_data"))]
	var look := []
	for owner_id in node.get_shape_owners():
		look += [node.is_shape_owner_disabled(owner_id), node.shape_owner_get_transform(owner_id)]
	return look


func _shapes_of(node: Node2D, look: Array) -> Array:
	if not node is TileMap:
		return _shapes_of_body(node)
	var key := str(look)
	if not _tile_shapes.has(key):
		if _tile_shapes.size() > 64:
			_tile_shapes.clear()
		_tile_shapes[key] = _shapes_of_tiles(node)
	return _tile_shapes[key]


# A solid keeps its id for as long as it keeps its shape.
func _renumber(source: Dictionary, shapes: Array, tick: Dictionary) -> void:
	var before: Dictionary = source.ids
	var added: Array = tick.get("added", [])
	source.ids = {}
	for shape in shapes:
		var key := hash(shape)
		if before.has(key):
			source.ids[key] = before[key]
			var _kept := before.erase(key)
		elif not source.ids.has(key):
			_last_id += 1
			source.ids[key] = _last_id
			added.append(shape.duplicate())
			added[-1].id = _last_id
	if added:
		tick.added = added
	if before:
		tick.removed = tick.get("removed", []) + before.values()


func _shapes_of_body(body: CollisionObject2D) -> Array:
	var shapes := []
	for owner_id in body.get_shape_owners():
		if body.is_shape_owner_disabled(owner_id):
			continue
		var place := body.global_transform * body.shape_owner_get_transform(owner_id)
		var one_way := body.is_shape_owner_one_way_collision_enabled(owner_id)
		for index in range(body.shape_owner_get_shape_count(owner_id)):
			shapes += _convert(body.shape_owner_get_shape(owner_id, index).get_rid(), place, one_way)
	return shapes


# From the physics space, which knows where a flipped, turned or automatic tile has its shapes.
func _shapes_of_tiles(map: TileMap) -> Array:
	var chunks := {}
	for cell in map.get_used_cells():
		chunks[(cell / CHUNK).floor()] = true
	var window := RectangleShape2D.new()
	window.extents = map.cell_size * (CHUNK / 2.0 + 1)
	var query := Physics2DShapeQueryParameters.new()
	query.set_shape(window)
	query.collision_layer = map.collision_layer
	var found := {}
	for chunk in chunks:
		query.transform = map.global_transform.translated(map.map_to_world((chunk + Vector2(0.5, 0.5)) * CHUNK))
		for hit in map.get_world_2d().direct_space_state.intersect_shape(query, 2048):
			if hit.collider == map:
				var shape := Physics2DServer.body_get_shape(hit.rid, hit.shape)
				var place: Transform2D = Physics2DServer.body_get_state(hit.rid, Physics2DServer.BODY_STATE_TRANSFORM)
				place *= Physics2DServer.body_get_shape_transform(hit.rid, hit.shape)
				for solid in _convert(shape, place, _is_one_way(map, hit.metadata, shape)):
					found[JSON.print(solid)] = solid
	# The space gives them in no fixed order.
	var texts := found.keys()
	texts.sort()
	var shapes := []
	for text in texts:
		shapes.append(found[text])
	return shapes


func _is_one_way(map: TileMap, cell: Vector2, shape: RID) -> bool:
	for entry in map.tile_set.tile_get_shapes(map.get_cellv(cell)):
		if entry.one_way and (entry.shape.get_rid() == shape or entry.shape.has_meta("decomposed")):
			return true
	return false


# Gives none for what the protocol cannot say: a segment, a ray, or a one-way shape that does not face up.
func _convert(shape: RID, place: Transform2D, one_way: bool) -> Array:
	var data = Physics2DServer.shape_get_data(shape)
	var scale := min(place.x.length(), place.y.length())
	var solid := {}
	match Physics2DServer.shape_get_type(shape):
		Physics2DServer.SHAPE_CIRCLE:
			solid.circle = [place.origin.x, place.origin.y, data * scale]
		Physics2DServer.SHAPE_CAPSULE:
			# The data is the height of the straight part, and the radius.
			var top: Vector2 = place.xform(Vector2(0, -data.x / 2))
			var bottom: Vector2 = place.xform(Vector2(0, data.x / 2))
			solid.capsule = [top.x, top.y, bottom.x, bottom.y, data.y * scale]
		Physics2DServer.SHAPE_RECTANGLE:
			if place.x.y == 0 and place.y.x == 0:
				var half := Vector2(abs(data.x * place.x.x), abs(data.y * place.y.y))
				solid.box = [place.origin.x - half.x, place.origin.y - half.y, 2 * half.x, 2 * half.y]
			else:
				solid.polygon = _corners([data, data * Vector2(-1, 1), -data, data * Vector2(1, -1)], place)
		Physics2DServer.SHAPE_CONVEX_POLYGON:
			# Godot accepts points that are repeated or not quite convex. The hull ends with its first point again.
			solid.polygon = _corners(Array(Geometry.convex_hull_2d(data)), place)
			solid.polygon.pop_back()
	if one_way and solid:
		solid.one_way = true
	var is_flat: bool = solid.has("polygon") and solid.polygon.size() < 3
	return [] if not solid or is_flat or (one_way and place.y.normalized().y < 0.999) else [solid]


func _corners(points: Array, place: Transform2D) -> Array:
	var corners := []
	for point in points:
		var corner: Vector2 = place.xform(point)
		corners.append([corner.x, corner.y])
	return corners


func _area_of(shapes: Array) -> Rect2:
	var parts := []
	for shape in shapes:
		if shape.has("box"):
			parts.append(Rect2(shape.box[0], shape.box[1], shape.box[2], shape.box[3]))
			continue
		for corner in shape.get("polygon", []):
			parts.append(Rect2(corner[0], corner[1], 0, 0))
		var ends: Array = shape.get("circle", shape.get("capsule", []))
		for index in range(0, ends.size() - 1, 2):
			parts.append(Rect2(ends[index], ends[index + 1], 0, 0).grow(ends[-1]))
	var area: Rect2 = parts[0] if parts else Rect2()
	for part in parts:
		area = area.merge(part)
	return area
